/* Holds a file open as a virus scanner does, until half a second after its new copy appears. */
#include <stdio.h>
#include <windows.h>

int main(int count, char **arguments) {
    WIN32_FIND_DATAA copy;
    if (count != 2) return 2;
    HANDLE file = CreateFileA(arguments[1], GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) return 1;
    puts("held");
    fflush(stdout);
    while (FindFirstFileA(".axel8-*", &copy) == INVALID_HANDLE_VALUE) Sleep(1);
    Sleep(500);
    return 0;
}
