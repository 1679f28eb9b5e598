#pragma once

#include "ui/figures/qt_text.h"

#include <QFrame>
#include <QString>
#include <string>

class QComboBox;
class QFormLayout;
class QHBoxLayout;
class QLabel;
class QMenu;
class QPushButton;
class QScrollArea;
class QTableView;
class QVBoxLayout;

// Small styled parts. `name` is always the object name, by which the journeys find a widget.
namespace cohortex {

/// Tooltips guess at markup. This makes one show any text literally, and wrap.
QString plainToolTip(const QString& text);

enum class TextStyle { Body, Muted, Heading, Title };

/// A label that wraps and never reads its text as markup.
QLabel* plainLabel(const QString& text, TextStyle style = TextStyle::Body, const QString& name = {});

QPushButton* plainButton(const QString& text, const QString& name);

/// The one button that a page most wants pressed.
QPushButton* primaryButton(const QString& text, const QString& name);

/// A box that stays narrow whatever its items; `label` is its accessible name.
QComboBox* choiceBox(const QString& label, const QString& name, const QStringList& items = {});

void styleChoiceBox(QComboBox& box, const QString& label, const QString& name);

/// An item that is not offered stays in the list, greyed.
void offerItem(QComboBox& box, int index, bool offered);

/// Whole rows selected, no editing, no row numbers.
void styleTable(QTableView& table, const QString& label, const QString& name);

void showOnRightClick(QWidget& widget, QMenu& menu);

QScrollArea* scrolling(QWidget* content);

/// A column of controls of the same width on every page; add cards to `column`, then a stretch.
QScrollArea* sidePanel(QVBoxLayout*& column);

/// A titled surface.
class Card : public QFrame {
public:
    explicit Card(const QString& title = {}, QWidget* content = nullptr);

    QVBoxLayout* body() const { return body_; }

    /// Adds a block of labelled rows to the body.
    QFormLayout* addForm();

private:
    QVBoxLayout* body_;
};

enum class Tone { Neutral, Good, Warning, Danger };

/// A tinted strip of plain text, hidden while it has none.
class Banner : public QFrame {
public:
    explicit Banner(const QString& name);

    void setMessage(const QString& text, Tone tone = Tone::Neutral);
    QString text() const;
    QPushButton* addButton(const QString& text, const QString& name);

private:
    QLabel* label_;
    QHBoxLayout* row_;
};

}  // namespace cohortex
