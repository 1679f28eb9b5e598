#pragma once

class QUrl;
class QWidget;

namespace cohortex {

/// Hands a file or a link to the desktop's program for it, and says so in a box if there is none.
void openOutside(QWidget& parent, const QUrl& url);

}  // namespace cohortex
