//! `memset`, `memcpy` and `memmove`, which the compiler calls. They replace its own weak ones.
//!
//! They count bytes and never compare end addresses, so they touch all that they are given: a local
//! too big for the stack wraps past address 0, and must fault. And they move words at any
//! alignment, which costs this machine nothing extra.

core::arch::global_asm!(
    r#"
    # Each of these handles one unit at an offset from a3 (the target) and a1 (the source).
    .macro fill_unit load, store, at
        \store a1, \at(a3)
    .endm
    .macro copy_unit load, store, at
        \load t1, \at(a1)
        \store t1, \at(a3)
    .endm

    # Handles `size` bytes, upwards (way = 1) or downwards (way = -1), and steps past them.
    .macro block unit, way, has_source, size
        .if \size < 4
            .set .Lat, (\way - 1) / 2 * \size
            .if \size == 2
                \unit lhu, sh, .Lat
            .else
                \unit lbu, sb, .Lat
            .endif
        .else
            .set .Lat, (\way - 1) * 2
            .rept \size / 4
                \unit lw, sw, .Lat
                .set .Lat, .Lat + 4 * \way
            .endr
        .endif
        .if \size > 1
            addi a3, a3, \size * \way
            .if \has_source
                addi a1, a1, \size * \way
            .endif
        .endif
    .endm

    # Handles a2 bytes: blocks of 128, then one block for each bit of what is left.
    .macro sweep unit, way, has_source
        li t0, 128
        bltu a2, t0, 2f
    1:  block \unit, \way, \has_source, 128
        addi a2, a2, -128
        bgeu a2, t0, 1b
    2:
        .irp size, 64, 32, 16, 8, 4, 2, 1
            andi t0, a2, \size
            beqz t0, 3f
            block \unit, \way, \has_source, \size
    3:
        .endr
        ret
    .endm

    .macro function name
        .pushsection .text.\name, "ax"
        .balign 4
        .global \name
        .type \name, @function
    \name:
    .endm
    .macro end_function name
        .size \name, . - \name
        .popsection
    .endm

    function memset
        mv a3, a0
        andi a1, a1, 255
        slli t0, a1, 8
        or a1, a1, t0
        slli t0, a1, 16
        or a1, a1, t0
        sweep fill_unit, 1, 0
    end_function memset

    function memcpy
        mv a3, a0
        sweep copy_unit, 1, 1
    end_function memcpy

    function memmove
        sub t0, a0, a1
        bltu t0, a2, 4f
        tail memcpy
    4:  add a3, a0, a2
        add a1, a1, a2
        sweep copy_unit, -1, 1
    end_function memmove

    .irp name, fill_unit, copy_unit, block, sweep, function, end_function
        .purgem \name
    .endr
    "#
);
