#pragma once

#include "engine/analysis/prediction/predictor.h"

#include <QWidget>
#include <functional>

namespace cohortex {

/// Asks for a person's age, sex, motion and site without blocking, and hands them to `changed`.
void askParticulars(QWidget& parent, const Subject& subject, const Predictor& predictor,
                    const std::function<void(const Covariates&)>& changed);

}  // namespace cohortex
