# shellcheck shell=bash disable=SC2154
# The engine's libraries but Qt. Each function is named after a Debian source package, and prefix.sh runs it.

# MinGW's libstdc++ takes \\server\share for a folder of the current drive. It has the code for such paths, but compiles
# it only for Cygwin. The copy in the prefix comes first when linking.
build_gcc-12() {
    tar --extract --file source/gcc-12*.tar.xz --strip-components=4 --wildcards '*/libstdc++-v3/src/c++17/fs_path.cc'
    "$cross-g++-posix" -std=gnu++17 -O2 -fno-ipa-ra -DSLASHSLASH_IS_ROOTNAME -c fs_path.cc
    cp "$("$cross-g++-posix" -print-file-name=libstdc++.a)" "$prefix/lib"
    "$cross-ar" rs "$prefix/lib/libstdc++.a" fs_path.o
}

build_fmtlib() {
    with_cmake -DFMT_{DOC,TEST}=OFF
}

build_onetbb() {
    with_cmake -DTBB_{TEST,STRICT,ENABLE_IPO}=OFF -DTBBMALLOC_BUILD=ON -DTBBMALLOC_PROXY_BUILD=OFF \
        -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON
}

# Only its SHA-256 is used.
build_openssl() (
    cd source || exit
    ./Configure mingw64 --cross-compile-prefix="$cross-" -O1 no-{autoload-config,deprecated,engine,legacy,module,shared,sock,tests} \
        no-{cmp,cms,ct,dh,dsa,ec,ocsp,srp,ts}
    make --jobs="$CMAKE_BUILD_PARALLEL_LEVEL" build_generated
    make --jobs="$CMAKE_BUILD_PARALLEL_LEVEL" libcrypto.a
    cp libcrypto.a "$prefix/lib"
    install -D -m 644 include/openssl/*.h -t "$prefix/include/openssl"
)

build_libcsv() {
    from_c_files csv source/libcsv.c
    cp source/csv.h "$prefix/include"
}

build_sqlite3() {
    make --directory=source --file=Makefile.linux-gcc TOP=. sqlite3.c
    from_c_files sqlite3 source/sqlite3.c -O1 -DSQLITE_OMIT_LOAD_EXTENSION
    cp source/sqlite3.h "$prefix/include"
}

build_libzip() {
    with_cmake -DBUILD_{DOC,EXAMPLES,REGRESS,TOOLS}=OFF \
        -DENABLE_{BZIP2,COMMONCRYPTO,GNUTLS,LZMA,MBEDTLS,OPENSSL,WINDOWS_CRYPTO}=OFF
}

build_nifticlib() {
    with_cmake -DNIFTI_{BUILD_APPLICATIONS,BUILD_TESTING,USE_PACKAGING}=OFF -DUSE_NIFTICDF_CODE=OFF \
        -DNIFTI_INSTALL_NO_DOCS=ON
}

build_hdf5() {
    level=1 with_cmake -DHDF5_BUILD_{CPP_LIB,EXAMPLES,FORTRAN,HL_LIB,JAVA,TOOLS,UTILS}=OFF \
        -DHDF5_ENABLE_Z_LIB_SUPPORT=ON -DHDF5_ENABLE_{SZIP_SUPPORT,ALL_WARNINGS}=OFF -DHDF5_DISABLE_COMPILER_WARNINGS=ON
    describe hdf5-serial 1.10 "-lhdf5 -lz"
}

# Left to search, it finds the host's HDF5. It reads files of over 2 GB only if it finds no plain fseeko.
build_libmatio() {
    level=1 with_cmake -DMATIO_SHARED=OFF -DHDF5_DIR="$prefix/share/cmake" -DHAVE_{FSEEKO,FTELLO}=OFF
    describe matio 1.5 "-lmatio -lhdf5 -lz"
}

build_igraph() {
    cp "$recipes/igraph.cmake" source/CMakeLists.txt
    with_cmake
    describe igraph 0.10 -ligraph "-I$prefix/include/igraph"
}

# Only the tests use it.
build_rapidcheck() {
    level=1 with_cmake -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
}
