#pragma once

#include "ui/document/editor.h"

#include <QString>
#include <QWidget>
#include <functional>
#include <vector>

class QLabel;
class QLineEdit;
class QSpinBox;
class QTreeWidget;

namespace swarmseg {

class HistogramView;

/// How the open photo is read: its page, the bands to cluster and to show, and their ranges.
class BandPanel : public QWidget {
    Q_OBJECT

public:
    explicit BandPanel(Document& document, QWidget* parent = nullptr);

    /// It shows for a stack, and is for the caller to place.
    QWidget* pageRow() const { return pageRow_; }

private:
    QWidget* makeContent();

    /// Null unless a photo is open, and has been read as the project says.
    const PhotoInput* photo() const;

    /// The choices of the project, with all that they leave open filled in.
    BandMapping mappingInUse() const;

    /// The bands that a change of range is for: the one selected, or all three of a colour.
    std::vector<int> bandsOfRange() const;

    void edit(const QString& what, const std::function<void(BandMapping&)>& change);
    void takeTicks();
    void takeRange(ValueRange range);
    void takeTypedRange();
    void refresh();
    void showRange();

    Document& document_;
    Editor editor_;
    QWidget* pageRow_;
    QSpinBox* page_;
    QTreeWidget* list_;
    HistogramView* histogram_;
    QLineEdit* low_;
    QLineEdit* high_;
    QLabel* hint_;
    QWidget* choices_;
};

} // namespace swarmseg
