/* Fire, in C. Left and right blow on it, and A smothers it.
 *
 * Build it in this folder, and play it with `axel8 run fire.elf`:
 *
 *   riscv64-unknown-elf-gcc -march=rv32im_zbb -mabi=ilp32 -O2 -g -ffreestanding \
 *       -ffile-prefix-map="$PWD"=. -c fire.c memory.c
 *   riscv64-unknown-elf-gcc -march=rv32im -mabi=ilp32 -nostdlib -T axel8.ld -Wl,--nmagic \
 *       fire.o memory.o -lgcc -o fire.elf
 *
 * libgcc does floats and 64-bit division. The second command leaves out `_zbb`, since with it GCC
 * picks a libgcc for another machine.
 */
#include "axel8.h"

ENTRY(main);

/* A pixel's colour is its heat, so the framebuffer is all the state there is. */
enum { FLOOR = SCREEN_HEIGHT - 1, EMBER_WIDTH = 5 };

static uint32_t seed = 1;

static uint32_t random_bits(void) {
    seed ^= seed << 13;
    seed ^= seed >> 17;
    return seed ^= seed << 5;
}

static uint8_t ramp(int level) {
    return level < 0 ? 0 : level > 255 ? 255 : (uint8_t)level;
}

/* Makes a random stretch of the floor flare up or go out. */
static void stoke(int smothered) {
    uint32_t bits = random_bits();
    uint8_t *ember = &PIXELS[FLOOR][14 + (bits & 127)];
    for (int x = 0; x < EMBER_WIDTH; x++) ember[x] = smothered || bits >> 29 < 3 ? 0 : 255;
}

/* Each pixel takes a blend of the heat below it, less a little. */
static void rise(int y, int wind) {
    const uint8_t *below = PIXELS[y + 1] - (y & 1) * wind;
    for (int x = 2; x < SCREEN_WIDTH - 2; x++) {
        int heat = (below[x - 1] + below[x + 1] + below[x] * 5 + PIXELS[y][x]) / 8;
        PIXELS[y][x] = ramp(heat - 1);
    }
}

static void hiss(void) {
    CHANNELS[0].wave = WAVE_NOISE;
    CHANNELS[0].pitch = 1500 * 256;
    CHANNELS[0].volume = 90;
    CHANNELS[0].sustain = 255;
    CHANNELS[0].release = 40;
    CHANNELS[0].play = 6;
}

int main(void) {
    for (int heat = 0; heat < PALETTE_COLORS; heat++)
        PALETTE[heat] = (struct color){ramp(heat * 4), ramp(heat * 2 - 70), ramp(heat * 3 - 380)};
    log_text("Lit.\n");

    for (;;) {
        unsigned held = PADS[0].held;
        int wind = !!(held & BUTTON_RIGHT) - !!(held & BUTTON_LEFT);
        if (PADS[0].pressed & BUTTON_A) hiss();
        for (int ember = 0; ember < 4; ember++) stoke(held & BUTTON_A);
        for (int y = 0; y < FLOOR; y++) rise(y, wind);
        present();
    }
}
