#pragma once

#include <QFontMetrics>

namespace cohortex {

/// An atlas's names differ at the start, in the middle or at the end, so none of those may be cut off. This abbreviates
/// every word instead, as in "L Sup. Temp. Gyrus, ant.", and elides only when that is not enough.
QString fittedName(const QFontMetrics& metrics, const QString& name, int width);

}  // namespace cohortex
