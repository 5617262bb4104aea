#pragma once

#include "ui/document/editor.h"

#include <QObject>
#include <QWidget>

class QMenu;

namespace swarmseg {

/// Choosing the segmentations that the runs are scored against.
class TruthCommands : public QObject {
    Q_OBJECT

public:
    TruthCommands(const Document& document, Editor& editor, QWidget* window);

    void addTo(QMenu& menu);
};

} // namespace swarmseg
