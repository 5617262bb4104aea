#pragma once

#include "ui/document/document.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace swarmseg {

/// Says who won a comparison and, after a tie, offers what would tell the algorithms apart.
class VerdictBar : public QWidget {
    Q_OBJECT

public:
    explicit VerdictBar(Document& document, QWidget* parent = nullptr);

Q_SIGNALS:
    void studyAsked();

private:
    void refresh();
    int largerK() const;
    bool isPolishSwitchedOff() const;

    Document& document_;
    QLabel* text_;
    QPushButton* largerK_;
    QPushButton* polish_;
    QPushButton* study_;
};

} // namespace swarmseg
