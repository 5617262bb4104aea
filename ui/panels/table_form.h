#pragma once

#include "ui/document/document.h"
#include "ui/document/editor.h"

#include <QWidget>

namespace swarmseg {

/// How the open table is read. Changing it reads the file again.
class TableForm : public QWidget {
    Q_OBJECT

public:
    explicit TableForm(Document& document, QWidget* parent = nullptr);

private:
    Document& document_;
    Editor editor_;
};

} // namespace swarmseg
