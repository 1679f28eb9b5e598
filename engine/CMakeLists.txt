if(COHORTEX_DEVELOP)
    add_compile_options(-O1)
    add_compile_definitions(EIGEN_NO_DEBUG)
endif()

add_subdirectory(kernels)

cohortex_layer(core FOLDERS core LINKS cohortex_kernels Boost::headers Eigen3::Eigen TBB::tbb fmt::fmt)
if(WIN32)
    # The macros of windows.h must not reach other files.
    set_source_files_properties(core/platform_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_libraries(cohortex_core PRIVATE TBB::tbbmalloc)
endif()
target_compile_options(cohortex_core PRIVATE -fopenmp-simd)
target_compile_definitions(cohortex_core PUBLIC COHORTEX_VERSION="${PROJECT_VERSION}")

cohortex_layer(cohort FOLDERS cohort LINKS cohortex_core Qt6::Core)
file(GLOB atlases CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/atlases/*.tsv"
    "${PROJECT_SOURCE_DIR}/resources/networks/*" "${PROJECT_SOURCE_DIR}/resources/region_titles.tsv")
qt_add_resources(cohortex_cohort atlases PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${atlases})

cohortex_layer(io FOLDERS io LINKS cohortex_cohort)
target_link_libraries(cohortex_io PRIVATE binary_formats ${CSV_LIBRARY} OpenSSL::Crypto)

cohortex_layer(import FOLDERS import LINKS cohortex_io)
target_link_libraries(cohortex_import PRIVATE Qt6::Network)

cohortex_layer(graph FOLDERS graph LINKS cohortex_core)

cohortex_layer(model FOLDERS model LINKS cohortex_graph cohortex_cohort)

cohortex_layer(analysis FOLDERS analysis LINKS cohortex_model cohortex_io)
target_link_libraries(cohortex_analysis PRIVATE PkgConfig::igraph)

cohortex_layer(store FOLDERS store LINKS cohortex_analysis cohortex_import SQLite::SQLite3)

add_library(cohortex_engine INTERFACE)
target_link_libraries(cohortex_engine INTERFACE cohortex_store)
