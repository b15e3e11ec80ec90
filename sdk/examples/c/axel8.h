/* The AXEL-8 machine, for C. docs/machine.md describes every register. */
#ifndef AXEL8_H
#define AXEL8_H

#include <stdint.h>

enum {
    SCREEN_WIDTH = 160,
    SCREEN_HEIGHT = 120,
    PALETTE_COLORS = 256,
    SAVE_BYTES = 1024,

    AT_PALETTE = 0xB200,
    AT_FRAMEBUFFER = 0xB500,
    AT_PRESENT = 0x20000,
    AT_LOG = 0x20001,
    AT_EXIT = 0x20002,
    AT_CYCLES = 0x20004,
    AT_FRAME = 0x20008,
    AT_PADS = 0x20040,
    AT_CHANNELS = 0x20080,
    AT_SAVE = 0x30000,

    BUTTON_UP = 1 << 0,
    BUTTON_DOWN = 1 << 1,
    BUTTON_LEFT = 1 << 2,
    BUTTON_RIGHT = 1 << 3,
    BUTTON_A = 1 << 4,
    BUTTON_B = 1 << 5,
    BUTTON_X = 1 << 6,
    BUTTON_Y = 1 << 7,
    BUTTON_L = 1 << 8,
    BUTTON_R = 1 << 9,
    BUTTON_START = 1 << 10,
    BUTTON_SELECT = 1 << 11,

    WAVE_PULSE = 0,
    WAVE_TRIANGLE = 1,
    WAVE_NOISE = 2,
};

struct color {
    uint8_t red, green, blue;
};

/* A register must be used at its own size, so use these a field at a time. */
struct pad {
    uint16_t held, pressed, released, unused;
};

struct channel {
    uint32_t pitch; /* in 1/256 Hz */
    int16_t slide;
    uint8_t wave, duty, volume;
    int8_t pan;
    uint8_t attack, decay, sustain, release;
    uint8_t play; /* starts a note of this many frames */
    uint8_t playing;
};

#define PALETTE ((struct color *)AT_PALETTE)
#define PIXELS ((uint8_t(*)[SCREEN_WIDTH])AT_FRAMEBUFFER)
#define SAVE ((uint8_t *)AT_SAVE)
#define PADS ((const volatile struct pad *)AT_PADS)
#define CHANNELS ((volatile struct channel *)AT_CHANNELS)
#define CYCLES (*(const volatile uint32_t *)AT_CYCLES)
#define FRAME (*(const volatile uint32_t *)AT_FRAME)

/* Finishes the picture. The barrier keeps the compiler from putting off any drawing. */
static inline void present(void) {
    __asm__ volatile("" ::: "memory");
    *(volatile uint8_t *)AT_PRESENT = 0;
}

static inline void log_text(const char *text) {
    while (*text) *(volatile uint8_t *)AT_LOG = (uint8_t)*text++;
}

/* Ends the cartridge. Without the barrier, the compiler may drop the last writes to the save. */
static inline _Noreturn void stop(uint8_t status) {
    __asm__ volatile("" ::: "memory");
    for (;;) *(volatile uint8_t *)AT_EXIT = status;
}

/* Write this once, to name the function that the cartridge starts in. It must not return. */
#define ENTRY(function) \
    __asm__(".text; .balign 4; .global _start; _start: la sp, __stack_top; call " #function)

#endif
