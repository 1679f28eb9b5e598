find_package(PkgConfig REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets OpenGLWidgets PrintSupport Network Test)
find_package(QCustomPlotQt6 REQUIRED)
# With no components named, VTK asks for Qt5.
find_package(VTK 9.1 REQUIRED COMPONENTS
    CommonCore CommonDataModel FiltersCore IOImage ImagingCore ImagingGeneral RenderingCore RenderingOpenGL2)
