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

foreach(font Sans Sans-Bold SansMono SansMono-Bold)
    file(COPY /usr/share/fonts/truetype/dejavu/DejaVu${font}.ttf DESTINATION "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/fonts")
endforeach()
