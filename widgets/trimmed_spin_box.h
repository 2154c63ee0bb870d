#pragma once

#include <QDoubleSpinBox>

namespace posepress {

/// Shows 0.1 rather than 0.100000.
class TrimmedSpinBox : public QDoubleSpinBox {
public:
    [[nodiscard]] QString textFromValue(double value) const override {
        QLocale plain = locale();
        plain.setNumberOptions(QLocale::OmitGroupSeparator);
        return plain.toString(value, 'f', QLocale::FloatingPointShortest);
    }
};

} // namespace posepress
