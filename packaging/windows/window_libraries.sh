# shellcheck shell=bash disable=SC2154
# Qt and the libraries that draw. Each function is named after a Debian source package, and prefix.sh runs it.

build_qt6-base() {
    local feature options=()
    # Debian strips the headers that tabletevent needs. Cohortex uses none of the others.
    local unused=(tabletevent
        brotli concurrent dbus glib icu openssl pkg_config sql vulkan xml zstd
        dnslookup dtls localserver networkdiskcache networklistmanager
        direct2d1_1 gif movie systemtrayicon tuiotouch undocommand
        calendarwidget colordialog columnview commandlinkbutton datawidgetmapper datetimeedit dial dockwidget
        errormessage fontcombobox fontdialog graphicsview keysequenceedit lcdnumber mdiarea splashscreen
        style_windowsvista wizard printdialog printpreviewwidget
        concatenatetablesproxymodel identityproxymodel transposeproxymodel
        hijricalendar islamiccivilcalendar jalalicalendar itemmodeltester)
    for feature in "${unused[@]}"; do
        options+=("-DFEATURE_$feature=OFF")
    done
    # Without direct2d, Qt leaves out the DirectWrite fonts that it then calls.
    level=1 with_cmake "${options[@]}" -DFEATURE_{direct2d,schannel,system_zlib}=ON -DINPUT_opengl=dynamic \
        -DCMAKE_PROJECT_QtBase_INCLUDE="$recipes/qt6-base.cmake" \
        -DBUILD_WITH_PCH=ON -DQT_USE_DEFAULT_CMAKE_OPTIMIZATION_FLAGS=ON -DQT_BUILD_{EXAMPLES,TESTS}=OFF
}

build_qcustomplot() {
    level=1 with_cmake
}

build_giflib() {
    from_c_files gif source/{dgif_lib,egif_lib,gif_err,gif_hash,gifalloc,openbsd-reallocarray,quantize}.c
    cp source/gif_lib.h "$prefix/include"
}

build_glew() {
    from_c_files glew32 source/src/glew.c -O1 -Isource/include -DGLEW_STATIC -DGLEW_NO_GLU
    cp -r source/include/GL "$prefix/include"
}

build_vtk9() {
    level=1 with_cmake -DCMAKE_PROJECT_VTK_INCLUDE="$recipes/vtk9.cmake" \
        -DVTK_GROUP_ENABLE_{Imaging,MPI,Qt,Rendering,StandAlone,Views,Web}=DONT_WANT \
        -DVTK_MODULE_ENABLE_VTK_RenderingOpenGL2=YES -DVTK_MODULE_USE_EXTERNAL_VTK_{glew,utf8}=ON \
        -DVTK_ENABLE_{LOGGING,REMOTE_MODULES,WRAPPING}=OFF
}
