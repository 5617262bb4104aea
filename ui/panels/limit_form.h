#pragma once

#include "ui/document/counter.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace swarmseg {

class HistogramView;

/// The histogram of one measure of the objects, whose ends set the limits on it.
class LimitForm : public QWidget {
    Q_OBJECT

public:
    LimitForm(Document& document, const Counter& counter, QWidget* parent = nullptr);

private:
    QLineEdit* newEndField(const QString& name, const QString& placeholder, double ValueRange::* end);
    std::string column() const;
    ValueRange limit() const;
    void setLimit(ValueRange range);
    void listColumns(const MeasuredObjects& objects);
    void refresh();

    Document& document_;
    const Counter& counter_;
    QComboBox* columns_;
    HistogramView* histogram_;
    QLineEdit* low_;
    QLineEdit* high_;
    ValueRange extent_{0, 1}; ///< Of nearly all values. An end that is dragged beyond it is open.
};

} // namespace swarmseg
