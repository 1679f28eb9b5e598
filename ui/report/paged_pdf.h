#pragma once

#include <QByteArray>
#include <QImage>
#include <QString>
#include <vector>

namespace cohortex {

enum class Pages { AsNeeded, ShrunkToOne };

/// What HTML calls the picture of this index.
QString pictureAddress(std::size_t index);

/// Sets HTML `width` pixels wide on numbered A4 pages. Headings, pictures and short tables stay with their text.
QByteArray pagedPdf(const QString& html, const std::vector<QImage>& pictures, int width, const QString& title,
                    const QString& footer, Pages pages);

}  // namespace cohortex
