find_package(rapidcheck REQUIRED)
# Qt Test otherwise compiles in the checkout's path, which defeats the compiler cache.
set_target_properties(Qt6::Test PROPERTIES INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)

set(COHORTEX_SHARED "${PROJECT_SOURCE_DIR}/../shared" CACHE PATH "The folder whose data/ holds the real cohorts")
if(WIN32)
    # Wine's name for the host's root.
    set(drive Z:)
    # They fork, filter system calls, limit the size of files or run a POSIX shell.
    set(unix_tests app/cluster engine/store/disk engine/store/project/project_crash)
    list(TRANSFORM unix_tests REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/\\0_test.cpp")
    set_source_files_properties(${unix_tests} PROPERTIES HEADER_FILE_ONLY ON SKIP_AUTOMOC ON)
    # A test under Wine cannot start the host's CMake to unpack a cohort.
    file(GLOB archives "${COHORTEX_SHARED}/data/*.tar.xz")
    foreach(archive IN LISTS archives)
        cmake_path(GET archive STEM cohort)
        if(NOT EXISTS "${PROJECT_BINARY_DIR}/data/${cohort}")
            file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${PROJECT_BINARY_DIR}/data")
        endif()
    endforeach()
endif()
set(test_environment
    "COHORTEX_FIXTURES=${drive}${CMAKE_CURRENT_SOURCE_DIR}/fixtures"
    "COHORTEX_SHARED=${drive}${COHORTEX_SHARED}"
    "COHORTEX_UNPACKED=${drive}${PROJECT_BINARY_DIR}/data"
    # Under Wine, Qt Test otherwise writes to the debugger. Wine takes the start off this name.
    "WINEQT_FORCE_STDERR_LOGGING=1"
    "RC_PARAMS=seed=1")

add_library(test_support STATIC)
cohortex_sources(test_support FOLDERS support)
target_link_libraries(test_support PUBLIC cohortex_cohort Qt6::Test rapidcheck)
target_link_libraries(test_support PRIVATE binary_formats Qt6::Network)
cohortex_precompile(test_support HEADERS <QtTest>)

# One program holds every NAME_test.cpp of a folder; CTest runs each file as the test FOLDER/NAME.
function(cohortex_tests folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "WINDOW" "" "LINKS;NEEDS")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS "${folder}/*_test.cpp")
    if(NOT files)
        return()
    endif()
    string(MAKE_C_IDENTIFIER "${folder}_tests" target)
    add_executable(${target})
    cohortex_sources(${target} FOLDERS ${folder})
    set_target_properties(${target} PROPERTIES AUTOMOC ON)
    target_link_libraries(${target} PRIVATE test_support ${arg_LINKS})
    # Optimising takes most of the time of a build, and tests that only drive the program gain nothing by it.
    if(arg_NEEDS)
        add_dependencies(${target} ${arg_NEEDS})
        target_compile_options(${target} PRIVATE -O0)
    else()
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
    endif()
    if(arg_WINDOW)
        target_sources(${target} PRIVATE main/window_main.cpp)
        cohortex_precompile(${target} HEADERS <QtWidgets> <QtTest>)
        set(launcher xvfb-run -a -s "-screen 0 1920x1200x24")
    else()
        target_sources(${target} PRIVATE main/console_main.cpp)
        cohortex_precompile(${target} SHARED_WITH test_support)
    endif()
    foreach(file IN LISTS files)
        cmake_path(GET file STEM stem)
        string(REGEX REPLACE "_test$" "" name "${folder}/${stem}")
        add_test(NAME ${name} COMMAND ${launcher} ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:${target}> ${stem})
        set_tests_properties(${name} PROPERTIES ENVIRONMENT "${test_environment}" SKIP_RETURN_CODE 77 TIMEOUT 900)
        if(file IN_LIST unix_tests)
            set_tests_properties(${name} PROPERTIES DISABLED ON)
        endif()
    endforeach()
endfunction()

add_test(NAME cluster/killed_task
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/cluster/with_slurm.sh" "${CMAKE_CURRENT_SOURCE_DIR}/cluster/killed_task.sh"
            $<TARGET_FILE:cohortex>)
set_tests_properties(cluster/killed_task PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900 DISABLED "${WIN32}")

add_test(NAME layers COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/layers_test.sh")

cohortex_tests(engine/core LINKS cohortex_core)
cohortex_tests(engine/cohort LINKS cohortex_cohort)
cohortex_tests(engine/io LINKS cohortex_io)
cohortex_tests(engine/import LINKS cohortex_import)
cohortex_tests(engine/graph LINKS cohortex_graph)
cohortex_tests(engine/model LINKS cohortex_model)
cohortex_tests(engine/analysis LINKS cohortex_analysis cohortex_import)
cohortex_tests(engine/store LINKS cohortex_store)
cohortex_tests(app LINKS cohortex_engine NEEDS cohortex)
# On Windows the window is tried by packaging/prove.sh alone.
if(WIN32)
    return()
endif()
cohortex_tests(journeys WINDOW LINKS cohortex_ui QCustomPlotQt6::QCustomPlotQt6 NEEDS cohortex)

file(GLOB benchmarks CONFIGURE_DEPENDS bench/*/CMakeLists.txt)
foreach(file IN LISTS benchmarks)
    cmake_path(GET file PARENT_PATH folder)
    add_subdirectory("${folder}")
endforeach()
add_subdirectory(screenshots)
