cmake_minimum_required(VERSION 3.25)
# VTK's package file needs the C language.
project(cohortex VERSION 0.3.0 DESCRIPTION "Similarity learning on brain networks" LANGUAGES C CXX)

include(packaging/cmake/compiler.cmake)
include(packaging/cmake/dependencies.cmake)
include(packaging/cmake/layers.cmake)
if(WIN32)
    include(packaging/cmake/windows.cmake)
endif()

add_subdirectory(engine)
add_subdirectory(ui)
add_subdirectory(app)
if(NOT WIN32)
    include(packaging/cmake/install.cmake)
endif()

option(BUILD_TESTING "Build the tests and benchmarks" ON)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
