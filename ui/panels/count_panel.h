#pragma once

#include "ui/document/counter.h"
#include "ui/document/editor.h"

#include <QWidget>

class QLabel;
class QMenu;
class QPushButton;

namespace swarmseg {

class ParameterEditor;

/// What is counted and by which rules, how many there are, and the limits.
class CountPanel : public QWidget {
    Q_OBJECT

public:
    CountPanel(Document& document, Editor& editor, const Counter& counter, QWidget* parent = nullptr);

    void setExportAction(QAction* action);

private:
    QWidget* makeRules();
    void listChoices(QMenu& menu);
    void refresh();
    static QString remarksOn(const Count& count);

    Document& document_;
    Editor& editor_;
    const Counter& counter_;
    QPushButton* what_;
    QLabel* total_;
    QLabel* remarks_;
    QPushButton* export_;
    std::vector<ParameterEditor*> rules_;
};

} // namespace swarmseg
