#include "app/single_model.h"

#include "app/run_options.h"
#include "app/terminal.h"
#include "engine/core/text.h"

#include <algorithm>

namespace cohortex {

StudyPlan readSingleMethodPlan(const Arguments& arguments) {
    StudyPlan plan = readPlan(arguments);
    if (arguments.has("methods") && plan.methods.size() > 1) {
        printNote(fmt::format("This command takes one method, so it uses {}.", plan.methods.front()));
    }
    plan.methods.resize(1);
    return plan;
}

std::vector<int> namedSubjects(const Arguments& arguments, const std::string& option, const Cohort& cohort) {
    std::vector<std::string> ids(cohort.size());
    std::ranges::transform(cohort.subjects, ids.begin(), &Subject::id);
    std::vector<int> subjects;
    for (const std::string& id : arguments.all(option)) {
        const bool ofScan = contains(ids, id);
        const std::vector<int> found = indicesWhere(cohort.size(), [&](int subject) {
            return ofScan ? ids[subject] == id : cohort.subjects[subject].person() == PersonId{id};
        });
        if (found.empty()) {
            throw UsageError("--{}: the cohort has no subject '{}'. Did you mean '{}'?", option, id,
                             nearestWord(id, ids));
        }
        append(subjects, found);
    }
    return subjects;
}

}  // namespace cohortex
