/* A disk that takes writes and then fails to sync them. Loaded with LD_PRELOAD.

   While the file named by $FAILING_SYNC exists, syncs fail. Each byte in it first lets one succeed. */
#define _GNU_SOURCE
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

int fsync(int file) {
    const char *path = getenv("FAILING_SYNC");
    struct stat facts;
    if (path && stat(path, &facts) == 0 && (facts.st_size == 0 || truncate(path, facts.st_size - 1) != 0)) {
        errno = EIO;
        return -1;
    }
    return syscall(SYS_fsync, file);
}

int fdatasync(int file) { return fsync(file); }
