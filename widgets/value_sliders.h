#pragma once

#include <QWidget>

class QAbstractSpinBox;
class QDoubleSpinBox;
class QSlider;
class QSpinBox;

namespace posepress {

/// A slider beside a spin box. Only the user's changes are signalled.
class ValueSlider : public QWidget {
    Q_OBJECT

public:
    /// Gives the number room for this text.
    void setWidestText(const QString& text);

signals:
    /// All edits between these two belong to one drag.
    void dragStarted();
    void dragFinished();

protected:
    ValueSlider(QAbstractSpinBox* spinBox, QWidget* parent);

    [[nodiscard]] QSlider& slider() const { return *slider_; }
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QSlider* slider_;
    QAbstractSpinBox* number_;
};

/// Every width from `fewest` to `mostPacked`, and then `floats`.
struct BitChoices {
    int fewest = 0;
    int mostPacked = 0;
    int floats = 0;
};

class BitsSlider : public ValueSlider {
    Q_OBJECT

public:
    explicit BitsSlider(BitChoices choices, QWidget* parent = nullptr);

    void setBits(int bits);
    /// Shows no number until the next value, for several things that differ.
    void showMixed();

signals:
    void bitsEdited(int bits);

private:
    BitsSlider(BitChoices choices, QSpinBox* spinBox, QWidget* parent);
    void edit(int bits);

    BitChoices choices_;
    QSpinBox* spinBox_;
    int bits_ = 0;
};

/// For a whole number. The slider stops at some, which rise; the spin box takes any between the first and the last.
class CountSlider : public ValueSlider {
    Q_OBJECT

public:
    CountSlider(QList<int> stops, const QString& suffix, QWidget* parent = nullptr);
    /// It stops at every number. `lowestText`, if given, is shown in place of the lowest.
    CountSlider(int lowest, int highest, const QString& suffix, const QString& lowestText);

    void setValue(int value);

signals:
    void valueEdited(int value);

private:
    CountSlider(QSpinBox* spinBox, QWidget* parent);
    void edit(int value);

    QSpinBox* spinBox_;
    QList<int> stops_;
};

struct ValueRange {
    double low = 0;
    double high = 0;
};

/// For a positive value that spans powers of ten. The slider stops at round values; the spin box may reach further.
class LogSlider : public ValueSlider {
    Q_OBJECT

public:
    LogSlider(ValueRange sliderRange, ValueRange typedRange, const QString& unit, QWidget* parent = nullptr);

    void setValue(double value);
    /// Shows no number until the next value, for several things that differ.
    void showMixed();

signals:
    void valueEdited(double value);

private:
    LogSlider(QDoubleSpinBox* spinBox, QWidget* parent);
    void edit(double value);

    QDoubleSpinBox* spinBox_;
    double lowest_ = 0;
};

} // namespace posepress
