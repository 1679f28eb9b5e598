#include "engine/core/workers.h"

#include <tbb/global_control.h>

namespace cohortex {

Workers::~Workers() {
    tbb::task_scheduler_handle scheduler{tbb::attach{}};
    tbb::finalize(scheduler, std::nothrow);
}

}  // namespace cohortex
