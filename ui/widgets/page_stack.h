#pragma once

#include <QStackedWidget>

namespace cohortex {

/// A stack whose pages get all the room that there is. Asked for its height, a plain one would wrap the text of every
/// page, hidden or not, whenever anything near it changed.
class PageStack : public QStackedWidget {
public:
    bool hasHeightForWidth() const override { return false; }
};

}  // namespace cohortex
