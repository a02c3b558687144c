# Reads layers.txt and then the sources, and reports each #include that goes against it.

function refuse(reason) {
    printf "%s:%d: %s\n", FILENAME, FNR, reason
    refused = 1
}

NR == FNR {
    if ($1 ~ /^[a-z]+:$/) {
        folder = substr($1, 1, length($1) - 1)
        for (i = 2; i <= NF; i++) {
            if (!($i in known)) refuse($i " is not above " folder)
            allowed[folder, $i] = 1
        }
        known[folder] = allowed[folder, folder] = 1
    }
    next
}

FNR == 1 {
    split(FILENAME, parts, "/")
    folder = parts[2]
    if (!(folder in known)) refuse("src/" folder " is not in .ci/layers.txt")
}

/^[ \t]*#[ \t]*include/ {
    split($0, pieces, /["<>]/)
    if (split(pieces[2], parts, "/") < 2) next
    if (parts[1] ~ /^\.\.?$/) refuse("name the header from src/, as in \"base/map.h\"")
    else if (parts[1] in known && !((folder, parts[1]) in allowed)) refuse(folder " may not depend on " parts[1])
}

END { exit refused }
