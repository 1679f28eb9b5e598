#pragma once

#include <QComboBox>

namespace cohortex {

/// A choiceBox() for long lists: typing narrows it to the items that hold the text. It emits `activated` alike.
QComboBox* searchBox(const QString& label, const QString& name);

}  // namespace cohortex
