#pragma once

#include <QWidget>

class QButtonGroup;
class QLabel;

namespace posepress {

class ClipDocument;

/// Frames a panel of settings. Above it goes the switch between all clips and the selected ones, and below it what
/// those have of their own, with the way back.
class ScopeFrame : public QWidget {
    Q_OBJECT

public:
    ScopeFrame(ClipDocument& document, QWidget* content, QWidget* parent = nullptr);

private:
    [[nodiscard]] QWidget* makeSwitch();
    void makeFooter();
    void showScope();

    ClipDocument& document_;
    QWidget* content_;
    QButtonGroup* scopes_;
    QWidget* footer_;
    QLabel* ownSettings_;
};

} // namespace posepress
