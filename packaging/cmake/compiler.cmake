# Release compiles each folder as one unit, which is quickest from cold. Develop compiles file by file against
# precompiled headers and optimises the engine alone, which is quickest after an edit.
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Develop" FORCE)
endif()
string(COMPARE EQUAL "${CMAKE_BUILD_TYPE}" Develop COHORTEX_DEVELOP)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# CMake's own search path for a program that is not yet installed ends in an empty entry. That stands for the current
# folder, where a downloaded cohort could supply libraries. This one has only the folders of the libraries.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# One flavour of position-independent code lets libraries and programs share a precompiled header.
add_compile_options(-fPIC -Wall -Wextra -Wpedantic -Wno-sign-compare -Wno-missing-field-initializers)
# From g++ 13 on, this warns of every reference that a lookup by a temporary name returns. clang-tidy finds the real ones.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    add_compile_options(-Wno-dangling-reference)
endif()
# A matrix starts on a cache line, so that the widest kernels' loads do not straddle two.
add_compile_definitions(EIGEN_DONT_PARALLELIZE EIGEN_MAX_ALIGN_BYTES=64 EIGEN_MAX_STATIC_ALIGN_BYTES=16)

set(COHORTEX_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
if(COHORTEX_SANITIZE)
    add_compile_options(-fsanitize=${COHORTEX_SANITIZE} -fno-omit-frame-pointer -g1)
    add_link_options(-fsanitize=${COHORTEX_SANITIZE})
endif()

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE}")
endif()
