#include "ui/widgets/parameter_form.h"

#include "engine/model/choice_title.h"
#include "ui/widgets/compact_spin_box.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_slider.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

namespace cohortex {

ParameterForm::ParameterForm(const std::vector<std::string>& names, Style style) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setHorizontalSpacing(4);
    grid->setColumnStretch(1, 1);
    std::string section;
    for (const std::string& name : names) {
        Row row{.parameter = &findParameter(name), .reset = new QToolButton};
        if (style == Style::Sections && std::exchange(section, row.parameter->section) != row.parameter->section) {
            grid->addWidget(plainLabel(qText(section), TextStyle::Heading), grid->rowCount(), 0, 1, 3);
        }
        addEditor(row, style);
        QLabel* label = plainLabel(qText(row.parameter->label));
        label->setWordWrap(false);
        label->setBuddy(row.editor);
        row.label = label;
        for (QWidget* part : {row.label, row.editor}) {
            part->setToolTip(plainToolTip(qText(row.parameter->help)));
        }
        row.reset->setObjectName(qText(name + "Reset"));
        row.reset->setText(QStringLiteral("↺"));
        row.reset->setProperty("kind", "quiet");
        row.reset->setAccessibleName(tr("Reset %1").arg(label->text()));
        row.reset->setToolTip(tr("Back to each method's own value"));
        QSizePolicy policy = row.reset->sizePolicy();
        policy.setRetainSizeWhenHidden(true);
        row.reset->setSizePolicy(policy);
        connect(row.reset, &QToolButton::clicked, this, [this, name] {
            overrides_.unset(name);
            emit edited(overrides_);
        });

        const int line = grid->rowCount();
        grid->addWidget(row.label, line, 0);
        grid->addWidget(row.editor, line, 1);
        grid->addWidget(row.reset, line, 2);
        rows_.push_back(std::move(row));
    }
}

void ParameterForm::addEditor(Row& row, Style style) {
    const Parameter& parameter = *row.parameter;
    const std::string& name = parameter.name;
    const auto editNumber = [this, name](double value) { edit(name, fmt::format("{:.10g}", value)); };
    if (parameter.kind == ParameterKind::Choice) {
        QComboBox* box = choiceBox(qText(parameter.label), qText(name));
        for (const std::string& choice : parameter.choices) {
            box->addItem(qText(choiceTitle(choice)), qText(choice));
        }
        connect(box, &QComboBox::activated, this,
                [this, &parameter](int index) { edit(parameter.name, parameter.choices[index]); });
        row.editor = box;
        row.show = [box, name](const Settings& settings) {
            box->setCurrentIndex(box->findData(qText(settings.text(name))));
        };
    } else if (style == Style::Sliders) {
        auto* slider = new NumberSlider(qText(parameter.label), qText(name), parameter.minimum, parameter.maximum);
        connect(slider, &NumberSlider::edited, this, editNumber);
        row.editor = slider;
        row.show = [slider, name](const Settings& settings) { slider->setValue(settings.real(name)); };
    } else {
        auto* box = new CompactSpinBox;
        box->setObjectName(qText(name));
        box->setAccessibleName(qText(parameter.label));
        box->setKeyboardTracking(false);
        box->setRange(parameter.minimum, parameter.maximum);
        if (parameter.kind == ParameterKind::Real) {
            box->setSingleStep(parameter.minimum > 0 ? Settings().real(name) / 2 : 0.05);
        } else {
            box->setDecimals(0);
        }
        connect(box, &QDoubleSpinBox::valueChanged, this, editNumber);
        row.editor = box;
        row.show = [box, name](const Settings& settings) {
            const QSignalBlocker blocker(box);
            box->setValue(settings.real(name));
        };
    }
}

void ParameterForm::edit(const std::string& name, const std::string& value) {
    overrides_.set(name, value);
    emit edited(overrides_);
}

void ParameterForm::setSettings(const Settings& overrides, const std::vector<std::string>& methods) {
    overrides_ = overrides;
    for (const Row& row : rows_) {
        const std::string& name = row.parameter->name;
        const auto heeding =
            std::ranges::find_if(methods, [&](const std::string& method) { return findMethod(method).heeds(name); });
        const bool heeded = heeding != methods.end();
        row.show(heeded ? findMethod(*heeding).resolve(overrides_) : overrides_);
        row.label->setEnabled(heeded);
        row.editor->setEnabled(heeded);
        row.reset->setVisible(overrides_.contains(name));
    }
}

}  // namespace cohortex
