#pragma once

#include "engine/core/ambiguity.h"

#include <QWidget>
#include <functional>

namespace cohortex {

/// Offers the question's choices without blocking, and hands the chosen value to `answered`.
void askQuestion(QWidget& parent, const Ambiguity& ambiguity, const std::function<void(const std::string&)>& answered);

}  // namespace cohortex
