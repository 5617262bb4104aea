#pragma once

#include "ui/document/run_list.h"

class QMenu;

namespace swarmseg {

/// Choosing the segmentations that the runs are scored against.
class TruthCommands : public QObject {
    Q_OBJECT

public:
    TruthCommands(RunList& runs, QWidget* window);

    void addTo(QMenu& menu);
};

} // namespace swarmseg
