#pragma once

#include <QByteArray>
#include <QString>

namespace cohortex {

enum class Pages { AsNeeded, ShrunkToOne };

/// Sets HTML `width` pixels wide on numbered A4 pages. Headings, pictures and short tables stay with their text.
QByteArray pagedPdf(const QString& html, int width, const QString& title, const QString& footer, Pages pages);

}  // namespace cohortex
