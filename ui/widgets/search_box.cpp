#include "ui/widgets/search_box.h"

#include "ui/widgets/controls.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTimer>

namespace cohortex {

SearchBox::SearchBox(const QString& label, const QString& name) {
    styleChoiceBox(*this, label, name);
    setEditable(true);
    setInsertPolicy(NoInsert);
    setMaxVisibleItems(20);
    setToolTip(tr("Type to search"));
    lineEdit()->setPlaceholderText(toolTip());
    completer()->setCompletionMode(QCompleter::PopupCompletion);
    completer()->setFilterMode(Qt::MatchContains);
    connect(lineEdit(), &QLineEdit::returnPressed, this, &SearchBox::takeFirstMatch);
    connect(this, &QComboBox::currentIndexChanged, this, &SearchBox::showChosen);
}

void SearchBox::takeFirstMatch() {
    const QString typed = currentText();
    const int exact = findText(typed, Qt::MatchFixedString);
    if (const int match = exact < 0 ? findText(typed, Qt::MatchContains) : exact;
        match >= 0 && !typed.isEmpty() && typed != itemText(currentIndex())) {
        setCurrentIndex(match);
        emit activated(match);
    }
    showChosen();
}

void SearchBox::showChosen() {
    setEditText(itemText(currentIndex()));
    lineEdit()->setCursorPosition(0);
}

// A click selects the text, so that typing replaces it.
void SearchBox::focusInEvent(QFocusEvent* event) {
    QComboBox::focusInEvent(event);
    if (event->reason() != Qt::PopupFocusReason) {
        QTimer::singleShot(0, lineEdit(), &QLineEdit::selectAll);
    }
}

void SearchBox::focusOutEvent(QFocusEvent* event) {
    if (event->reason() != Qt::PopupFocusReason) {
        showChosen();
    }
    QComboBox::focusOutEvent(event);
}

// Return ends the search, and must not also press a dialog's button.
void SearchBox::keyPressEvent(QKeyEvent* event) {
    QComboBox::keyPressEvent(event);
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        completer()->popup()->hide();
        event->accept();
    }
}

}  // namespace cohortex
