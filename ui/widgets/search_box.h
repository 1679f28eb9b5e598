#pragma once

#include <QComboBox>

namespace cohortex {

/// A choice from a long list: typing narrows it to the items that hold the text. It emits `activated` as any box does.
class SearchBox : public QComboBox {
public:
    /// `label` is its accessible name.
    SearchBox(const QString& label, const QString& name);

protected:
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void takeFirstMatch();
    void showChosen();
};

}  // namespace cohortex
