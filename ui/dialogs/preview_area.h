#pragma once

#include "core/workflows/exports/export_preview.h"

#include <QLabel>
#include <QPlainTextEdit>
#include <QStackedWidget>
#include <QWidget>

namespace swarmseg {

/// Shows the preview of an export: its pictures side by side on a checkerboard, or its table.
class PreviewArea : public QStackedWidget {
    Q_OBJECT

public:
    explicit PreviewArea(QWidget* parent = nullptr);

    void display(const ExportPreview& preview);
    void displayMessage(const QString& text);

private:
    QLabel* pictures_;
    QPlainTextEdit* table_;
};

} // namespace swarmseg
