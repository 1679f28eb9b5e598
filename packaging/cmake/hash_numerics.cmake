# Run as a script: writes OUTPUT, a source file that returns a hash of the files listed in LIST.
file(STRINGS "${LIST}" sources)
foreach(source IN LISTS sources)
    file(SHA256 "${source}" hash)
    list(APPEND hashes ${hash})
endforeach()
string(SHA256 hash "${hashes}")
string(SUBSTRING ${hash} 0 16 hash)
file(WRITE "${OUTPUT}" "#include \"engine/analysis/numerics.h\"\nstd::string cohortex::currentNumerics() { return \"${hash}\"; }\n")
