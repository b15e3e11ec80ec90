/* Lays out a cartridge. build.rs puts the memory map's addresses in front of this script. */
ENTRY(_start)

SECTIONS {
    /* Statics lie just below the palette and the stack gets all the RAM under them,
       so an overflow runs into the guard and never into data. */
    __static_bytes = ALIGN(SIZEOF(.bss), ALIGNOF(.data)) + SIZEOF(.data);
    __stack_top = (__work_ram_end - MIN(__static_bytes, __work_ram_end))
        & ~(MAX(16, MAX(ALIGNOF(.data), ALIGNOF(.bss))) - 1);

    .bss __stack_top (NOLOAD) : { *(.sbss .sbss.* .bss .bss.* COMMON) }
    .data : { *(.sdata .sdata.* .data .data.*) }
    __statics_end = .;

    .text __rom_start : { KEEP(*(.text.start)) *(.text .text.*) }
    .rodata : { *(.srodata .srodata.* .rodata .rodata.*) }
    __rom_used_end = .;

    .axel8.manifest 0 (INFO) : { KEEP(*(.axel8.manifest)) }
    .eh_frame 0 (INFO) : { KEEP(*(.eh_frame)) }
}

ASSERT(__statics_end <= __work_ram_end && __stack_top > __work_ram_start,
    "the cartridge is too big for RAM: its statics leave no room for a stack")
ASSERT(__rom_used_end <= __rom_end,
    "the cartridge is too big for ROM: its code and constants must fit in 4 MB")
