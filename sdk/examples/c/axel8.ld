/* Statics lie just below the palette, and the stack gets all the RAM under them. */
__work_ram_end = 0xB200;
__rom_start = 0x100000;

ENTRY(_start)

SECTIONS {
    __stack_top = (__work_ram_end - SIZEOF(.data)) & ~15;
    .data __stack_top : { *(.sdata .sdata.* .data .data.* .sbss .sbss.* .bss .bss.* COMMON) }
    .text __rom_start : { *(.text .text.*) *(.srodata .srodata.* .rodata .rodata.*) }
    .eh_frame 0 (INFO) : { *(.eh_frame) }
}
