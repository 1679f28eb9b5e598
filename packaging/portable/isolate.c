// Preloaded into the portable program, to keep the host's plugins and drivers out of it: they are built for other
// libraries than the archive's. It answers getenv instead of changing the environment, which children would inherit.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <limits.h>
#include <nss.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char fontSettings[PATH_MAX];

/// A null value hides the variable.
static const struct {
    const char* name;
    char* value;
} kAnswers[] = {
    {"FONTCONFIG_FILE", fontSettings},     {"FONTCONFIG_SYSROOT", NULL},
    {"GALLIUM_DRIVER", "llvmpipe"},        {"LIBGL_ALWAYS_INDIRECT", NULL},
    {"LIBGL_ALWAYS_SOFTWARE", "1"},        {"LIBGL_DRIVERS_PATH", "$ORIGIN/dri"},
    {"__GLX_VENDOR_LIBRARY_NAME", "mesa"}, {"HDF5_PLUGIN_PRELOAD", "::"},
    {"OPENSSL_CONF", "/dev/null"},         {"QT_PLUGIN_PATH", NULL},
    {"QT_QPA_PLATFORM_PLUGIN_PATH", NULL}, {"QT_XCB_GL_INTEGRATION", NULL},
};

static char* usersValue(const char* name) {
    const size_t length = strlen(name);
    for (char** entry = environ; entry != NULL && *entry != NULL; ++entry) {
        if (strncmp(*entry, name, length) == 0 && (*entry)[length] == '=') {
            return *entry + length + 1;
        }
    }
    return NULL;
}

char* getenv(const char* name) {
    for (size_t index = 0; index < sizeof kAnswers / sizeof *kAnswers; ++index) {
        if (strcmp(name, kAnswers[index].name) == 0) {
            return kAnswers[index].value;
        }
    }
    char* value = usersValue(name);
    // The archive has no Wayland plugin, since the 3D views need X.
    const bool wayland = value != NULL && strcmp(name, "QT_QPA_PLATFORM") == 0 && strstr(value, "wayland") != NULL;
    return wayland ? "xcb" : value;
}

char* secure_getenv(const char* name) {
    return getenv(name);
}

__attribute__((constructor)) static void isolate(void) {
    Dl_info self;
    if (dladdr(fontSettings, &self) != 0) {
        const int folder = (int)(strrchr(self.dli_fname, '/') - self.dli_fname);
        snprintf(fontSettings, sizeof fontSettings, "%.*s/../share/fonts.conf", folder, self.dli_fname);
    }
    // These two services are part of the C library; any other would be the host's module.
    __nss_configure_lookup("passwd", "files");
    __nss_configure_lookup("group", "files");
    __nss_configure_lookup("hosts", "files dns");
}
