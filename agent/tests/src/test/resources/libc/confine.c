/*
 * Runs a program as a container's first process is run: with no capabilities, under a filter that libseccomp compiles.
 *
 * usage: confine ERRNO RULE... -- PROGRAM ARGUMENT...
 *
 * ERRNO is the answer to a syscall that no rule matches. A RULE is NAME,ERRNO, where 0 allows the call, and may go on
 * with a condition on one argument: ,INDEX,OPERATOR,VALUE,VALUE.
 */
#include <linux/securebits.h>
#include <seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

static void require(int holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "confine: cannot use %s\n", what);
        exit(125);
    }
}

int main(int count, char **arguments) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(atoi(arguments[1])));
    int i = 2;
    for (; strcmp(arguments[i], "--") != 0; i++) {
        char name[64];
        int error;
        struct scmp_arg_cmp test = {0};
        int fields = sscanf(arguments[i], "%63[^,],%d,%u,%u,%lu,%lu", name, &error, &test.arg, &test.op, &test.datum_a,
                            &test.datum_b);
        int number = seccomp_syscall_resolve_name(name);
        require(number != __NR_SCMP_ERROR, name);
        uint32_t action = error == 0 ? SCMP_ACT_ALLOW : SCMP_ACT_ERRNO(error);
        require(seccomp_rule_add_array(filter, action, number, fields > 2, &test) == 0, arguments[i]);
    }
    /* Root then gains no capability at the exec. */
    require(geteuid() != 0 || prctl(PR_SET_SECUREBITS, SECBIT_NOROOT | SECBIT_NOROOT_LOCKED) == 0, "securebits");
    require(seccomp_load(filter) == 0, "the filter");
    execv(arguments[i + 1], arguments + i + 1);
    require(0, arguments[i + 1]);
}
