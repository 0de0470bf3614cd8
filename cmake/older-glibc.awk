# Reads `readelf -W --dyn-syms` of this machine's libm and libc, and writes C that binds calls to the versions of
# their functions that glibc 2.28 has too. glibc keeps those versions, but a linker takes only the newest.
# The variable `jump` is the assembly for a tail call, with %s for its target.

function bind(name, target) {
    printf "#ifndef PC_OWN_%s\n", name
    printf "__asm__(\".pushsection .text\\n.weak %s\\n.hidden %s\\n.type %s, %%function\\n.balign 4\\n", name, name, name
    printf "%s: " jump "\\n.popsection\");\n#endif\n", name, target
}

function bind_version(name, minor) {
    printf "__asm__(\".symver pc_older_%s, %s@%s\");\n", name, name, version_of[name, minor]
    bind(name, "pc_older_" name)
}

/^File: / {
    in_libm = $0 ~ /libm[.]so[.]6$/
}

($4 == "FUNC" || $4 == "IFUNC") && $NF ~ /@GLIBC_2[.]/ {
    name = version = $NF
    sub(/@.*/, "", name)
    sub(/.*@/, "", version)
    split(version, numbers, ".")
    minor = numbers[2] + numbers[3] / 100
    version_of[name, minor] = version
    if ($NF ~ /@@/) {
        names[++count] = name
        newest[name] = minor
        address[name] = $2
        is_mathematical[name] = in_libm
    } else if (minor <= 28 && minor > older[name]) {
        older[name] = minor
        older_address[name] = $2
    }
}

END {
    print "/* Made by older-glibc.awk. */\ntypedef int pc_not_empty;"
    for (i = 1; i <= count; i++) {
        name = names[i]
        if (name ~ /^__isoc23_/) {
            # These differ only in that they read numbers such as 0b101.
            plain = substr(name, length("__isoc23_") + 1)
            bind(name, ("__isoc99_" plain) in newest ? "__isoc99_" plain : plain)
        } else if (newest[name] <= 28 || !older[name]) {
            continue
        } else if (is_mathematical[name]) {
            # The older versions of C99's functions differ only in that they also report errors to matherr.
            if (older[name] <= 17) {
                bind_version(name, older[name])
            }
        } else if (name ~ /^_*(pthread_|sem_|dl|shm_|timer_|thrd_|mtx_|cnd_|tss_|call_once)/) {
            # These moved into libc from libpthread, libdl and librt. pthread_kill differs only for a thread that has ended.
            if (older_address[name] == address[name] || name == "pthread_kill") {
                bind_version(name, older[name])
            }
        }
    }
}
