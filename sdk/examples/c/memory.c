/* The four functions that the compiler calls by itself, as when it copies or clears a struct. */
#include <stddef.h>
#include <stdint.h>

void *memmove(void *to, const void *from, size_t count) {
    uint8_t *target = to;
    const uint8_t *source = from;
    if ((uintptr_t)to < (uintptr_t)from) {
        for (size_t at = 0; at < count; at++) target[at] = source[at];
    } else {
        while (count--) target[count] = source[count];
    }
    return to;
}

void *memcpy(void *to, const void *from, size_t count) {
    return memmove(to, from, count);
}

void *memset(void *to, int byte, size_t count) {
    for (size_t at = 0; at < count; at++) ((uint8_t *)to)[at] = (uint8_t)byte;
    return to;
}

int memcmp(const void *one, const void *other, size_t count) {
    for (size_t at = 0; at < count; at++) {
        int difference = ((const uint8_t *)one)[at] - ((const uint8_t *)other)[at];
        if (difference) return difference;
    }
    return 0;
}
