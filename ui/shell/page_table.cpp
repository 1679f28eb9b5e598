#include "ui/shell/page_table.h"

#include "ui/pages/start/start_page.h"
#include "ui/pages/sweep/sweep_page.h"

namespace cohortex {
namespace {

template <typename Page>
QWidget* createPage(Workspace& workspace) {
    return new Page(workspace);
}

}  // namespace

std::vector<PageEntry> pageTable() {
    return {
        {"start", "Start", "Open a cohort, or try the demo", createPage<StartPage>},
        {"sweep", "Sweep", "Try a range of settings on the same splits", createPage<SweepPage>},
    };
}

}  // namespace cohortex
