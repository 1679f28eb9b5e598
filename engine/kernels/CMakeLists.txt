# The kernels are compiled once for each vector unit; dispatch.cpp picks one at run time.
add_library(cohortex_kernels STATIC dispatch.cpp)
target_include_directories(cohortex_kernels PUBLIC "${PROJECT_SOURCE_DIR}")

function(cohortex_kernel_variant name lanes)
    add_library(kernels_${name} OBJECT dense_product.cpp panel.cpp rectifier.cpp row_sums.cpp sparse_product.cpp
        symmetric_fill.cpp table.cpp)
    target_include_directories(kernels_${name} PRIVATE "${PROJECT_SOURCE_DIR}")
    target_compile_definitions(kernels_${name} PRIVATE KERNEL_UNIT=${name} KERNEL_LANES=${lanes})
    target_compile_options(kernels_${name} PRIVATE -O3 -ffp-contract=fast ${ARGN})
    # Newer g++ leaves some loops' multiplications unfused, so that an entry's rounding would depend on its tile.
    target_compile_options(kernels_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=avoid-fma-max-bits=0>)
    target_sources(cohortex_kernels PRIVATE $<TARGET_OBJECTS:kernels_${name}>)
endfunction()

cohortex_kernel_variant(baseline 4)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    cohortex_kernel_variant(avx2 8 -mavx2 -mfma)
    cohortex_kernel_variant(avx512 16 -mavx512f -mfma)
endif()
