#pragma once

#include <QDoubleSpinBox>

namespace cohortex {

/// Takes six decimals, but shows 0.001 and not 0.001000.
class CompactSpinBox : public QDoubleSpinBox {
public:
    CompactSpinBox() { setDecimals(6); }

private:
    QString textFromValue(double value) const override {
        return locale().toString(value, 'f', QLocale::FloatingPointShortest).remove(locale().groupSeparator());
    }
};

}  // namespace cohortex
