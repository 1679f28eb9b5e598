#pragma once

#include "engine/analysis/study/roster.h"
#include "engine/analysis/study/study_plan.h"

#include <QJsonArray>
#include <QJsonObject>

namespace cohortex {

/// The contents of run.json: inputs with checksums, every parameter and the seed. A command may add to it.
QJsonObject describeRun(const std::string& command, const Roster& roster, const StudyPlan& plan);

QJsonArray jsonTexts(const Texts& texts);

}  // namespace cohortex
