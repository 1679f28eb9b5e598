# Included in VTK's build, to shorten it. Its modules hold a thousand classes, and drawing triangles needs half of them.

# Leaves out each class that no chain of includes reaches from the window, or from a source that is not a class's own.
function(compile_only_reached_classes)
    set(modules CommonColor CommonComputationalGeometry CommonCore CommonDataModel CommonExecutionModel CommonMath
        CommonMisc CommonSystem CommonTransforms FiltersCore FiltersGeneral FiltersGeometry FiltersSources
        RenderingCore RenderingOpenGL2 RenderingUI)
    # The last is a program of VTK's own, which looks like a class.
    set(pending vtkGenericOpenGLRenderWindow vtkRenderingOpenGL2ObjectFactory vtkRenderingUIObjectFactory
        vtkTestOpenGLVersion)
    foreach(module IN LISTS modules)
        get_target_property(sources ${module} SOURCE_DIR)
        get_target_property(generated ${module} BINARY_DIR)
        file(GLOB files "${sources}/vtk*.*" "${generated}/vtk*.*")
        foreach(file IN LISTS files)
            cmake_path(GET file STEM class)
            list(APPEND files_of_${class} "${file}")
            if(file MATCHES "\\.cxx$" AND EXISTS "${sources}/${class}.h")
                list(APPEND classes_of_${module} ${class})
            elseif(file MATCHES "\\.cxx$")
                list(APPEND pending ${class})
            endif()
        endforeach()
    endforeach()

    while(pending)
        list(POP_BACK pending class)
        if(NOT reached_${class})
            set(reached_${class} ON)
            foreach(file IN LISTS files_of_${class})
                file(STRINGS "${file}" includes REGEX "^# *include")
                string(REGEX MATCHALL "vtk[A-Za-z0-9_]+" included "${includes}")
                list(APPEND pending ${included})
            endforeach()
        endif()
    endwhile()

    foreach(module IN LISTS modules)
        set_target_properties(${module} PROPERTIES LINKER_LANGUAGE CXX)
        foreach(class IN LISTS classes_of_${module})
            if(NOT reached_${class})
                set_source_files_properties(${files_of_${class}} TARGET_DIRECTORY ${module} PROPERTIES HEADER_FILE_ONLY ON)
            endif()
        endforeach()
    endforeach()
endfunction()

# Small files otherwise spend most of their time on the same headers.
function(precompile_headers)
    foreach(module CommonDataModel CommonExecutionModel RenderingCore RenderingOpenGL2)
        target_precompile_headers(${module} PRIVATE <vtkFloatArray.h> <vtkObjectFactory.h>)
    endforeach()
endfunction()

# Each algorithm is otherwise compiled for fourteen types of number, or for every pair of them. Other types still work.
set(VTK_DISPATCH_AOS_ARRAYS OFF CACHE BOOL "")
set(vtkArrayDispatch_extra_headers vtkAOSDataArrayTemplate.h)
set(vtkArrayDispatch_extra_arrays vtkAOSDataArrayTemplate<float> vtkAOSDataArrayTemplate<double>
    "vtkAOSDataArrayTemplate<unsigned char>")

cmake_language(DEFER CALL compile_only_reached_classes)
cmake_language(DEFER CALL precompile_headers)
