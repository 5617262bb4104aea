#pragma once

#include "ui/document/editor.h"
#include "ui/document/photo_navigator.h"
#include "ui/document/teacher.h"

#include <QWidget>

class QAction;
class QLabel;
class QPushButton;

namespace swarmseg {

/// What to do next while teaching, and how good the model is.
class TeachPanel : public QWidget {
    Q_OBJECT

public:
    TeachPanel(const Document& document, const Teacher& teacher, Editor& editor, PhotoNavigator& navigator,
               QWidget* parent = nullptr);

    void setNewClassAction(QAction* action);

private:
    QString advice() const;
    void showAccuracy();
    void refresh();

    const Document& document_;
    const Teacher& teacher_;
    QLabel* accuracy_;
    QLabel* advice_;
    QPushButton* newClass_;
    QPushButton* start_;
    QPushButton* next_;
};

} // namespace swarmseg
