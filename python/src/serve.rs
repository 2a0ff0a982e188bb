//! A Python strategy as a bot.

use std::io::{self, BufReader, BufWriter, Read, Write};

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::exception;
use crate::strategy::{Entry, PythonStrategy};

/// Speaks the bot protocol on two binary files, until the referee says `quit` or the input ends.
#[pyfunction]
pub fn serve(entry: Entry, input: Bound<PyAny>, output: Bound<PyAny>) -> PyResult<()> {
    let strategy = PythonStrategy::new(entry, false);
    let (mut input, mut output) = (BufReader::new(File(input)), BufWriter::new(File(output)));
    rollcast::battleships::serve(&strategy.shot_by_shot()?, &mut input, &mut output)
        .map_err(|error| strategy.take_exception(None).unwrap_or_else(|| exception(error)))
}

/// A Python file. Waiting in one of those, a bot still hears Ctrl-C.
struct File<'py>(Bound<'py, PyAny>);

impl Read for File<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let line = self.0.call_method1(intern!(self.0.py(), "readline"), (buffer.len(),))?;
        line.extract::<&[u8]>().map_err(PyErr::from)?.read(buffer)
    }
}

impl Write for File<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let py = self.0.py();
        Ok(self.0.call_method1(intern!(py, "write"), (PyBytes::new(py, bytes),))?.extract()?)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(self.0.call_method0(intern!(self.0.py(), "flush")).map(drop)?)
    }
}
