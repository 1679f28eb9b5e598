#pragma once

#include "ui/pages/findings/findings_session.h"

#include <QWidget>

class QComboBox;
class QSpinBox;

namespace cohortex {

class NumberSlider;
class TickButton;

/// The row that says what is tested, how it is corrected, and exports it.
class FindingsForm : public QWidget {
    Q_OBJECT

public:
    explicit FindingsForm(FindingsSession& session);

private:
    QWidget* makeOptions();
    QWidget* makeExports();
    void exportMatrices();

    void showModel();
    void showOptions();

    FindingsSession& session_;
    BackgroundTask exporting_;
    QComboBox* effect_;
    Texts effects_;  ///< The items of `effect_`.
    TickButton* adjust_;
    QComboBox* correction_;
    NumberSlider* threshold_;
    QComboBox* values_;
    QComboBox* tail_;
    QComboBox* model_;
    QSpinBox* permutations_;
    QSpinBox* seed_;
};

}  // namespace cohortex
