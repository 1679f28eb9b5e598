find_package(PkgConfig REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets OpenGLWidgets PrintSupport Network Test)
# Its marker definition would keep its users from sharing a precompiled header.
set_target_properties(Qt6::Network PROPERTIES INTERFACE_COMPILE_DEFINITIONS "")
find_package(QCustomPlotQt6 REQUIRED)
find_package(GIF 5 REQUIRED)
# With no components named, VTK asks for Qt5.
find_package(VTK 9.1 REQUIRED COMPONENTS
    CommonCore CommonDataModel FiltersCore RenderingCore RenderingOpenGL2)

pkg_check_modules(matio REQUIRED IMPORTED_TARGET matio)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(igraph REQUIRED IMPORTED_TARGET igraph>=0.10)
find_package(ZLIB REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_library(CSV_LIBRARY csv REQUIRED)
# Debian's CMake package for NIfTI points to files that it does not install.
find_path(NIFTI_HEADERS nifti2_io.h PATH_SUFFIXES nifti REQUIRED)
find_library(NIFTI_LIBRARY nifti2 REQUIRED)
find_library(ZNZ_LIBRARY znz REQUIRED)
pkg_search_module(hdf5 REQUIRED IMPORTED_TARGET hdf5-serial hdf5)
add_library(binary_formats INTERFACE IMPORTED)
target_include_directories(binary_formats INTERFACE "${NIFTI_HEADERS}")
target_link_libraries(binary_formats INTERFACE
    PkgConfig::matio PkgConfig::hdf5 PkgConfig::libzip "${NIFTI_LIBRARY}" "${ZNZ_LIBRARY}" ZLIB::ZLIB)
