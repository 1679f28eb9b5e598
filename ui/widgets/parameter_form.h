#pragma once

#include "engine/model/method.h"

#include <QWidget>
#include <functional>

class QToolButton;

namespace cohortex {

/// Editors for rows of the parameter table, each named after its parameter, with its help and a reset button.
class ParameterForm : public QWidget {
    Q_OBJECT

public:
    enum class Style {
        Sliders,  ///< For a few whole numbers.
        Boxes,
        Sections  ///< Boxes under the table's headings.
    };

    ParameterForm(const std::vector<std::string>& names, Style style);

    /// Shows each value as the first of `methods` that heeds it would take it, and disables those that none heeds.
    void setSettings(const Settings& overrides, const std::vector<std::string>& methods);

signals:
    void edited(const cohortex::Settings& overrides);

private:
    struct Row {
        const Parameter* parameter = nullptr;
        QWidget* label = nullptr;
        QWidget* editor = nullptr;
        QToolButton* reset = nullptr;
        std::function<void(const Settings&)> show;
    };

    void addEditor(Row& row, Style style);
    void edit(const std::string& name, const std::string& value);

    std::vector<Row> rows_;
    Settings overrides_;
};

}  // namespace cohortex
