# What a Windows program needs besides its code. packaging/windows.sh brings the compiler and the libraries.
enable_language(RC)
find_program(ICOTOOL icotool REQUIRED)
set(windows "${PROJECT_SOURCE_DIR}/packaging/windows")

set(picture "${PROJECT_SOURCE_DIR}/resources/icons/cohortex.png")
add_custom_command(OUTPUT cohortex.ico COMMAND "${ICOTOOL}" --create --output cohortex.ico "${picture}"
    DEPENDS "${picture}")
configure_file("${windows}/resources.rc.in" resources.rc)
set_source_files_properties("${PROJECT_BINARY_DIR}/resources.rc" PROPERTIES
    OBJECT_DEPENDS "${PROJECT_BINARY_DIR}/cohortex.ico;${windows}/cohortex.manifest")
add_library(windows_resources OBJECT "${PROJECT_BINARY_DIR}/resources.rc")

# Tests need the manifest too. Stacks are as large as on Linux.
link_libraries($<TARGET_OBJECTS:windows_resources>)
add_link_options(LINKER:--stack,8388608)

# engine/core/platform_windows.cpp says why.
add_link_options(LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)

# Starting these system libraries takes as long as reading a small cohort, and most commands call none of them. So each
# gets an import library that loads it when first called. dlltool's stubs lose floating-point arguments; these take none.
foreach(library authz.dll comdlg32.dll crypt32.dll d3d11.dll d3d9.dll dwmapi.dll dwrite.dll dxgi.dll iphlpapi.dll
        netapi32.dll secur32.dll userenv.dll winhttp.dll winmm.dll winspool.drv wtsapi32.dll)
    cmake_path(GET library STEM name)
    execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=lib${name}.a
        OUTPUT_VARIABLE usual OUTPUT_STRIP_TRAILING_WHITESPACE)
    execute_process(COMMAND "${CMAKE_NM}" --defined-only "${usual}" OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL " I __imp_[A-Za-z0-9_]+" functions "${symbols}")
    list(TRANSFORM functions REPLACE " I __imp_" "")
    list(REMOVE_DUPLICATES functions)
    list(JOIN functions "\n" functions)
    file(CONFIGURE OUTPUT delayed/${name}.def CONTENT "LIBRARY ${library}\nEXPORTS\n${functions}\n")
    if("${PROJECT_BINARY_DIR}/delayed/${name}.def" IS_NEWER_THAN "${PROJECT_BINARY_DIR}/delayed/lib${name}.a")
        execute_process(COMMAND "${CMAKE_DLLTOOL}" --input-def ${name}.def --output-delaylib lib${name}.a
            WORKING_DIRECTORY "${PROJECT_BINARY_DIR}/delayed" COMMAND_ERROR_IS_FATAL ANY)
    endif()
endforeach()
link_directories("${PROJECT_BINARY_DIR}/delayed")

foreach(font Sans Sans-Bold SansMono SansMono-Bold)
    file(COPY /usr/share/fonts/truetype/dejavu/DejaVu${font}.ttf DESTINATION "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/fonts")
endforeach()
