#include "ui/widgets/search_box.h"

#include "ui/widgets/controls.h"

#include <QCompleter>
#include <QFocusEvent>
#include <QLineEdit>
#include <QTimer>

namespace cohortex {
namespace {

/// A click selects the text, so that typing replaces it; leaving puts back the name of what is chosen.
class SearchFocus : public QObject {
public:
    explicit SearchFocus(QComboBox& box) : QObject(&box), box_(box) {}

private:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        const auto* focus = dynamic_cast<QFocusEvent*>(event);
        if (focus != nullptr && focus->reason() != Qt::PopupFocusReason) {
            if (focus->gotFocus()) {
                QTimer::singleShot(0, box_.lineEdit(), &QLineEdit::selectAll);
            } else if (focus->lostFocus()) {
                box_.setEditText(box_.itemText(box_.currentIndex()));
            }
        }
        return false;
    }

    QComboBox& box_;
};

}  // namespace

QComboBox* searchBox(const QString& label, const QString& name) {
    QComboBox* box = choiceBox(label, name);
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->setMaxVisibleItems(20);
    box->setToolTip(QObject::tr("Type to search"));
    box->completer()->setCompletionMode(QCompleter::PopupCompletion);
    box->completer()->setFilterMode(Qt::MatchContains);
    box->installEventFilter(new SearchFocus(*box));
    // Enter takes the first match of a part of a name.
    QObject::connect(box->lineEdit(), &QLineEdit::returnPressed, box, [box] {
        const QString typed = box->currentText();
        if (const int match = box->findText(typed, Qt::MatchContains);
            match >= 0 && box->findText(typed, Qt::MatchFixedString) < 0) {
            box->setCurrentIndex(match);
            emit box->activated(match);
        }
        box->setEditText(box->itemText(box->currentIndex()));
    });
    return box;
}

}  // namespace cohortex
