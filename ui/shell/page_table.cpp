#include "ui/shell/page_table.h"

#include "ui/pages/start/start_page.h"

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
    };
}

}  // namespace cohortex
